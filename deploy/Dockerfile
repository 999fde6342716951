FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tabletwin \
 && /opt/tabletwin/bin/pip install --no-cache-dir --constraint deploy/constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/tabletwin /opt/tabletwin
RUN useradd --system --uid 10001 tabletwin && install -d -o tabletwin -m 700 /data
ENV PATH=/opt/tabletwin/bin:$PATH TABLETWIN_DATA_DIR=/data PYTHONUNBUFFERED=1
USER tabletwin
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["tabletwin", "serve", "--bind", "0.0.0.0"]
