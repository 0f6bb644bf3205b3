# An image with the Python packages that the bundle does not carry. Push it, and name it in info.json.
FROM node:22-bookworm-slim
COPY tests/requirements.txt /tmp/
RUN apt-get update \
  && apt-get install -y --no-install-recommends python3 python3-pip \
  && python3 -m pip install --break-system-packages --no-cache-dir -r /tmp/requirements.txt \
  && rm -rf /var/lib/apt/lists/*
