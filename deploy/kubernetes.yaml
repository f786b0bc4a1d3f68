apiVersion: apps/v1
kind: Deployment
metadata:
  name: knightwalk
spec:
  selector:
    matchLabels: { app: knightwalk }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: knightwalk }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
        prometheus.io/path: /metrics
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The pause before SIGTERM, the deadline, and a second to exit.
      terminationGracePeriodSeconds: 20
      containers:
        - name: knightwalk
          image: knightwalk:0.3.0
          env:
            - { name: KNIGHTWALK_WORKERS, value: "2" }
            - { name: KNIGHTWALK_DEADLINE, value: 10s }
            - { name: KNIGHTWALK_CACHE_MB, value: "64" }
            - { name: KNIGHTWALK_SOLVE_MEMORY_MB, value: "512" }
          ports:
            - { name: http, containerPort: 8080 }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          lifecycle:
            # Traffic keeps coming until every node has heard that the pod is going.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: "2", memory: 832Mi }
            # A core more than the workers use, so that cheap questions are not throttled.
            limits: { cpu: "3", memory: 832Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: knightwalk
spec:
  selector: { app: knightwalk }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knightwalk
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: knightwalk }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knightwalk
spec:
  selector:
    matchLabels: { app: knightwalk }
  maxUnavailable: 1
  # A pod that is not ready serves nobody, so it must not hold up the draining of its node.
  unhealthyPodEvictionPolicy: AlwaysAllow
