# Build from the project's root: docker build -f deploy/Dockerfile -t cardledger .
FROM python:3.11.13-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/cardledger
RUN /opt/cardledger/bin/pip install --no-cache-dir -c /source/deploy/constraints.txt /source

FROM python:3.11.13-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin cardledger
RUN install -d -o cardledger -g cardledger -m 700 /data /backups
COPY --from=build /opt/cardledger /opt/cardledger
ENV PATH=/opt/cardledger/bin:$PATH CARDLEDGER_DATABASE=/data/cardledger.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["cardledger"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
