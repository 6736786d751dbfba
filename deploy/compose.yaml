name: redarrow

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: redarrow
    pull_policy: build
    env_file: ../.env
    environment:
      # These win over .env, whose paths are the host's.
      REDARROW_DATABASE: /data/redarrow.db
      REDARROW_BACKUPS: /data/backups
    volumes:
      - data:/data
    # Docker restarts at once. The bot spaces out its own logins, so that Discord's daily limit is never met.
    restart: unless-stopped
    stop_grace_period: 60s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
