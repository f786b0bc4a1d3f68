# One server on port 8080:
#     docker compose up
# Two replicas that share a Valkey cache, behind nginx on port 8081:
#     docker compose --profile cluster up balancer
name: knightwalk

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-server: &server
  <<: *confined
  build: .
  # The default cache and solve budgets, with room for the rest of the process.
  mem_limit: 832m
  # A server drains within its deadline, 10 s, and one more second.
  stop_grace_period: 15s

x-replica: &replica
  <<: *server
  profiles: [cluster]
  environment:
    KNIGHTWALK_REDIS_URL: redis://valkey:6379
  depends_on: [valkey]

services:
  knightwalk:
    <<: *server
    ports: ["8080:8080"]

  replica-1: *replica
  replica-2: *replica

  valkey:
    <<: *confined
    profiles: [cluster]
    image: docker.io/valkey/valkey:8-alpine
    user: valkey
    command: [valkey-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]

  balancer:
    <<: *confined
    profiles: [cluster]
    image: docker.io/library/nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/nginx/nginx.conf]
    # /tmp holds the answers that slow callers are reading, so it is on disk and not in memory.
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro", /tmp]
    ports: ["8081:8081"]
    stop_grace_period: 15s
    # nginx looks the replicas up once, so it restarts when they are made anew.
    depends_on:
      replica-1: { condition: service_healthy, restart: true }
      replica-2: { condition: service_healthy, restart: true }
