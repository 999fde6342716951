# A public site. Set DOMAIN and POSTGRES_PASSWORD (letters and digits) in a file .env beside this.
name: tabletwin

x-tabletwin: &tabletwin
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://tabletwin:${POSTGRES_PASSWORD:?set it in .env}@postgres/tabletwin
    REDIS_URL: redis://redis/0
    TABLETWIN_PUBLIC_URL: https://${DOMAIN:?set it in .env}
    TABLETWIN_SIGN_UP: ${TABLETWIN_SIGN_UP:-true}
    EMAIL_URL: ${EMAIL_URL:-}
    TABLETWIN_MAIL_FROM: ${TABLETWIN_MAIL_FROM:-}
  volumes:
    - data:/data # Holds the secret key, which every process must share.
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"] # UDP is for HTTP/3, which Caddy offers.
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

  web:
    <<: *tabletwin
    deploy:
      replicas: ${WEB_PROCESSES:-2}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 1m

  ticks:
    <<: *tabletwin
    command: celery --app tabletwin worker --queues ticks --concurrency 1

  moves:
    <<: *tabletwin
    command: celery --app tabletwin worker --queues moves --concurrency 3

  playtests:
    <<: *tabletwin
    command: celery --app tabletwin worker --queues playtests --concurrency 1

  beat:
    <<: *tabletwin
    command: celery --app tabletwin beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabletwin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tabletwin]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save "" # Nothing in it needs to outlive a restart.

volumes:
  certificates:
  data:
  database:
