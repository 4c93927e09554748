"""Every language but Japanese: ICU word boundaries and Unicode character properties."""
