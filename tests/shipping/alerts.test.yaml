# For `promtool test rules`. Each case lists every alert that fires, so it also shows that the others do not.
rule_files: [../../deploy/alerts.yaml]
tests:
  - name: Just under every threshold, beside another job that fails
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'up{job="k"}', values: 1x20 }
      - { series: 'up{job="other"}', values: 0x20 }
      - { series: 'process_start_time_seconds{job="k"}', values: 1x5 2x5 3x10 }
      - { series: 'process_start_time_seconds{job="other"}', values: 1+1x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/dialer",status="200"}', values: 0+96x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/dialer",status="429"}', values: 0+4x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/dialer",status="422"}', values: 0+10x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/readyz",status="503"}', values: 0+30x20 }
      - { series: 'knightwalk_batch_items_total{job="k",status="200"}', values: 0+96x20 }
      - { series: 'knightwalk_batch_items_total{job="k",status="503"}', values: 0+4x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="2.5"}', values: 0+91x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="5.0"}', values: 0+100x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="+Inf"}', values: 0+100x20 }
      - { series: 'knightwalk_refusals_total{job="k",code="internal"}', values: 0 1x20 }
      - { series: 'knightwalk_redis_up{job="k"}', values: 1x17 0 1 1 }
      - { series: 'knightwalk_log_lines_dropped_total{job="k"}', values: 7x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []

  - name: Nothing is scraped
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x10 stale }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkAbsent"}', value: 1 }]

  - name: One replica of two is down
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_build_info{job="k",instance="b"}', values: 1x5 stale }
      - { series: 'up{job="k",instance="b"}', values: 1x5 0x15 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkReplicaDown"}', value: 1 }]

  - name: A replica restarts three times
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'process_start_time_seconds{job="k"}', values: 1x4 2x4 3x4 4x6 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkRestarting"}', value: 1 }]

  - name: Questions are refused, and probes do not hide it
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/dialer",status="200"}', values: 0+94x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/dialer",status="429"}', values: 0+3x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/probability/map",status="503"}', values: 0+3x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/healthz",status="200"}', values: 0+900x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkShedsRequests"}', value: 1 }]

  - name: Batches succeed while their items fail
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_http_requests_total{job="k",route="/batch",status="200"}', values: 0+1x20 }
      - { series: 'knightwalk_batch_items_total{job="k",status="200"}', values: 0+24x20 }
      - { series: 'knightwalk_batch_items_total{job="k",status="503"}', values: 0+16x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkShedsBatchItems"}', value: 1 }]

  - name: Heavy solves wait
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="2.5"}', values: 0+89x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="5.0"}', values: 0+100x20 }
      - { series: 'knightwalk_queue_wait_seconds_bucket{job="k",lane="heavy",le="+Inf"}', values: 0+100x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkQueueIsSlow"}', value: 1 }]

  - name: One request meets a bug
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_refusals_total{job="k",code="internal"}', values: 0x15 1x5 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkBug"}', value: 1 }]

  - name: One item of a batch meets a bug
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_batch_items_total{job="k",status="500"}', values: 0x15 1x5 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkBug"}', value: 1 }]

  - name: Redis comes and goes
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_redis_up{job="k"}', values: 1x10 0 1 0 1 0 1 0 1 0 1 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkRedisFails"}', value: 1 }]

  - name: The log is not read
    interval: 1m
    input_series:
      - { series: 'knightwalk_build_info{job="k"}', values: 1x20 }
      - { series: 'knightwalk_log_lines_dropped_total{job="k"}', values: 0+5x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="KnightwalkDropsLogLines"}', value: 1 }]
