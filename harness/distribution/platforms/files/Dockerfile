# An image that can also grade Python which uses networkx. Push it, and name it in info.json.
FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends python3 python3-networkx \
  && rm -rf /var/lib/apt/lists/*
