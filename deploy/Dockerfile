# Build from the top of the checkout: docker build -f deploy/Dockerfile -t redarrow .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/redarrow \
    && /opt/redarrow/bin/pip install --no-cache-dir --constraint deploy/constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin redarrow \
    && install -d -o redarrow -g redarrow -m 700 /data
COPY --from=build /opt/redarrow /opt/redarrow
ENV PATH=/opt/redarrow/bin:$PATH PYTHONUNBUFFERED=1 REDARROW_DATABASE=/data/redarrow.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=180s CMD ["redarrow", "health"]
ENTRYPOINT ["redarrow"]
CMD ["run"]
