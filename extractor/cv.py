"""`python -m extractor.cv`"""

from extractor.cli.cv import cv

if __name__ == "__main__":
    cv()
