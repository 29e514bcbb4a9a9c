# The site behind Caddy. Its settings go in a file named .env beside this one: see docs/hosting.md.
name: gin-rummy

x-site: &site
  build:
    context: ../..
    dockerfile: gin_site/deploy/Dockerfile
  restart: unless-stopped
  env_file: .env
  environment:
    # Trust X-Forwarded-For from any private IP address. This is safe because the site publishes no
    # port, so only this project's own containers can reach it.
    GIN_PROXY: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
  volumes: [data:/data]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  init: true

services:
  site:
    <<: *site
    # This is longer than the 30 seconds that gunicorn allows for requests in progress to finish.
    stop_grace_period: 35s

  daily:
    <<: *site
    entrypoint: [sh, -c, "while true; do gin-rummy daily; sleep 1d; done"]
    healthcheck: {disable: true}
    depends_on:
      site: {condition: service_healthy}

  caddy:
    image: docker.io/library/caddy:2
    pull_policy: always
    networks: [default, public]
    restart: unless-stopped
    environment:
      GIN_SITE_URL: ${GIN_SITE_URL:?Put GIN_SITE_URL=https://gin.example.com in .env}
      GIN_UPSTREAM: site:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./gin-rummy.caddy:/etc/caddy/gin-rummy.caddy:ro
      - ./gin-rummy-options.caddy:/etc/caddy/gin-rummy-options.caddy:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: [no-new-privileges:true]

networks:
  # On an IPv4-only network, Docker would relay all IPv6 visitors from one IP address, and they would
  # share one rate limit.
  public:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6e:83c1:52a7::/64"}]

volumes:
  data:
  certificates:
