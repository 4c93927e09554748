apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: wikianchor-data
spec:
  # Servers or Spark workers on other nodes need ReadWriteMany.
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 200Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: wikianchor-refresh
spec:
  # Dumps complete on no fixed day, and a run that finds no new snapshot exits immediately.
  schedule: "17 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 82800
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: refresh
              image: wikianchor-job:0.3.1 # replace with the name of your job image
              # Without a CPU limit a pod sees every core of its node, so the core count must match the request.
              args: [refresh, --master, "local[4]"]
              env:
                - name: WIKIANCHOR_CONTACT
                  value: "" # required: your e-mail address or URL, such as you@example.org
              resources:
                requests: { cpu: "4", memory: 24Gi }
                limits: { memory: 24Gi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
                - { name: scratch, mountPath: /tmp }
          volumes:
            - name: data
              persistentVolumeClaim: { claimName: wikianchor-data }
            - name: scratch
              emptyDir: {}
