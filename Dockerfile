FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm run build && npm prune --omit=dev

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data \
  && ln -s /app/dist/seismo.js /usr/local/bin/seismo
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/cypher cypher
COPY --from=build /app/dist dist
USER node
ENV SEISMO_HOME=/data SEISMO_HOST=0.0.0.0 SEISMO_PORT=7411
VOLUME /data
EXPOSE 7411
CMD ["seismo", "serve"]
