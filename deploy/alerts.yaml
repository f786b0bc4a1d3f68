# Prometheus alert rules. List this file under `rule_files`.
# They find the replicas by their metrics, so they work under any job name.
groups:
  - name: knightwalk
    rules:
      - alert: KnightwalkAbsent
        expr: absent(knightwalk_build_info)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica is being scraped. Check the replicas, and then the scrape settings.

      - alert: KnightwalkReplicaDown
        expr: up == 0 and on (job, instance) last_over_time(knightwalk_build_info[1d])
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      - alert: KnightwalkRestarting
        expr: changes(process_start_time_seconds[30m]) >= 3 and on (job, instance) knightwalk_build_info
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} keeps restarting. Check whether it runs out of memory."

      - alert: KnightwalkShedsRequests
        expr: |
          sum by (job) (rate(knightwalk_http_requests_total{route=~"/(probability|dialer|batch).*", status=~"429|503"}[5m]))
            / sum by (job) (rate(knightwalk_http_requests_total{route=~"/(probability|dialer|batch).*"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of questions get 429 or 503. Add cores or replicas.

      - alert: KnightwalkShedsBatchItems
        expr: |
          sum by (job) (rate(knightwalk_batch_items_total{status=~"429|503"}[5m]))
            / sum by (job) (rate(knightwalk_batch_items_total[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of batch items get 429 or 503. Add cores, or have callers send smaller batches.

      - alert: KnightwalkQueueIsSlow
        expr: |
          histogram_quantile(0.9, sum by (job, le) (rate(knightwalk_queue_wait_seconds_bucket{lane="heavy"}[5m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A tenth of heavy solves wait over 2.5 s to start. Add cores or replicas.

      - alert: KnightwalkBug
        expr: |
          increase(knightwalk_refusals_total{code="internal"}[15m]) > 0
            or on (job, instance) increase(knightwalk_batch_items_total{status="500"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} gave a 500. Its log has the cause, in an ERROR line."

      - alert: KnightwalkRedisFails
        # An average also catches a fault that comes and goes.
        expr: avg_over_time(knightwalk_redis_up[5m]) < 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis, or cannot write to it. Its log has the cause."

      - alert: KnightwalkDropsLogLines
        expr: rate(knightwalk_log_lines_dropped_total[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Whatever reads the log of {{ $labels.instance }} is stuck, or too slow."
