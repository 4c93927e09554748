# Two images, built from the root of the checkout:
#   docker build -f docker/Dockerfile --target job -t wikianchor-job .
#   docker build -f docker/Dockerfile --target extractor -t wikianchor .

# FROM cannot read a file, so the wheel stage verifies that this equals .python-version.
ARG PYTHON_MINOR_VERSION=3.14

FROM python:${PYTHON_MINOR_VERSION}-slim-trixie AS wheel
ARG PYTHON_MINOR_VERSION
WORKDIR /source
COPY . .
RUN test "$(cat .python-version)" = "$PYTHON_MINOR_VERSION" \
    || { echo "Pass --build-arg PYTHON_MINOR_VERSION=$(cat .python-version)" >&2; exit 1; }
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheel .

FROM python:${PYTHON_MINOR_VERSION}-slim-trixie AS base
# LightGBM needs libgomp. Debian serves only a package's newest version, so a pinned one would soon fail to install.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home wikianchor \
    && install --directory --owner wikianchor --group wikianchor /data
# Numba's default cache is beside the code, where this user cannot write.
ENV WIKIANCHOR_HOME=/data NUMBA_CACHE_DIR=/tmp/numba PYTHONUNBUFFERED=1
WORKDIR /home/wikianchor

# Builds, trains and publishes. Also runs Spark's master, workers and Kubernetes executors, with the same code.
FROM base AS job
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-21-jre-headless procps tini \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip install --no-cache-dir --only-binary :all: --no-binary pyspark "$(echo /wheel/*.whl)[spark]"
COPY --chmod=755 docker/entrypoint.sh /usr/local/bin/entrypoint.sh
USER 10001
ENTRYPOINT ["tini", "-s", "--", "entrypoint.sh"]
CMD ["--help"]

# Links and serves, without Java or Spark.
FROM base AS extractor
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip install --no-cache-dir --only-binary :all: "$(echo /wheel/*.whl)[serve]"
USER 10001
EXPOSE 8000
ENTRYPOINT ["wikianchor"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
