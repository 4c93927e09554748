#!/usr/bin/env bash
# Entry point of the job image. Spark on Kubernetes starts an executor pod with the argument `executor`, and describes
# the executor in SPARK_* variables. Any other arguments go to wikianchor-jobs.
set -euo pipefail

[[ ${1:-} == executor ]] || exec wikianchor-jobs "$@"

SPARK_HOME=$(python -c 'from pyspark.find_spark_home import _find_spark_home; print(_find_spark_home())')
export SPARK_HOME

# The driver numbers the JVM options from 0.
java_options=()
while name=SPARK_JAVA_OPT_${#java_options[@]} && [[ -v $name ]]; do
  java_options+=("${!name}")
done

class_path="${SPARK_CONF_DIR:-$SPARK_HOME/conf}:$SPARK_HOME/jars/*:$PWD"
class_path+=${SPARK_CLASSPATH:+:$SPARK_CLASSPATH}${SPARK_EXTRA_CLASSPATH:+:$SPARK_EXTRA_CLASSPATH}
class_path+=${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}

exec java "${java_options[@]}" "-Xmx$SPARK_EXECUTOR_MEMORY" -cp "$class_path" \
  org.apache.spark.scheduler.cluster.k8s.KubernetesExecutorBackend \
  --driver-url "$SPARK_DRIVER_URL" --app-id "$SPARK_APPLICATION_ID" --executor-id "$SPARK_EXECUTOR_ID" \
  --cores "$SPARK_EXECUTOR_CORES" --resourceProfileId "$SPARK_RESOURCE_PROFILE_ID" \
  --hostname "$SPARK_EXECUTOR_POD_IP" --podName "$SPARK_EXECUTOR_POD_NAME"
