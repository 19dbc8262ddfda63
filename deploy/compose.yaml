# Cardledger on PostgreSQL, for a reverse proxy on this machine. The two secrets go in deploy/.env.
name: cardledger

x-logging: &logging
  driver: local

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: cardledger:1.1.0
    pull_policy: build
    command: [serve, --host, 0.0.0.0, --port, "8000", --workers, "2"]
    # Any other CARDLEDGER_ variable may go there too.
    env_file:
      - path: .env
        required: false
    environment:
      CARDLEDGER_DATABASE: postgresql://cardledger@database/cardledger
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
      CARDLEDGER_HOST_TOKEN: ${CARDLEDGER_HOST_TOKEN:?Set it in deploy/.env}
      CARDLEDGER_TRUSTED_PROXIES: ${CARDLEDGER_TRUSTED_PROXIES:-1}
    ports: ["127.0.0.1:8000:8000"]
    volumes:
      - backups:/backups
      # Imports and rebuilds need room on a disk.
      - /tmp
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    logging: *logging

  database:
    image: postgres:15.14-bookworm
    environment:
      POSTGRES_USER: cardledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the image's first, temporary server listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cardledger]
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 60s
    logging: *logging

volumes:
  backups:
  database:
