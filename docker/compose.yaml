# A Spark master, two workers and the server, on one volume:
#   docker compose -f docker/compose.yaml run --rm --build refresh --first-part --contact you@example.org
#   docker compose -f docker/compose.yaml up --detach --build server
name: wikianchor

x-job: &job
  build: { context: .., dockerfile: docker/Dockerfile, target: job }
  volumes: ["data:/data"]
  # Spark has no authentication, so its ports are on a separate network and none is published.
  networks: [spark]

services:
  master:
    <<: *job
    hostname: master
    entrypoint: [tini, --, spark-class, org.apache.spark.deploy.master.Master]
    command: [--host, master]
    restart: unless-stopped

  worker:
    <<: *job
    entrypoint: [tini, --, spark-class, org.apache.spark.deploy.worker.Worker]
    command: [--cores, "${WORKER_CORES:-2}", --memory, 4g, --work-dir, /tmp/work, "spark://master:7077"]
    depends_on: [master]
    deploy: { replicas: 2 }
    restart: unless-stopped

  refresh:
    <<: *job
    profiles: [refresh]
    entrypoint: [tini, --, wikianchor-jobs, refresh, --conf, "spark.executor.cores=${WORKER_CORES:-2}"]
    environment:
      WIKIANCHOR_MASTER: spark://master:7077
      WIKIANCHOR_PROFILE: cluster
      WIKIANCHOR_CONTACT:
      WIKIANCHOR_MIRROR:
    depends_on: [worker]

  server:
    build: { context: .., dockerfile: docker/Dockerfile, target: extractor }
    volumes: ["data:/data:ro"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
      start_period: 60s
    restart: unless-stopped

networks:
  spark:

volumes:
  data:
