# Build it from the root of the repository: docker build -f apps/expenses/Dockerfile -t expenses .
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run -s setup -- --filter=. --filter-prod=expenses...
RUN npm run -s pnpm -- --filter-prod=expenses... run build
RUN npm run -s pnpm -- --filter=expenses --config.inject-workspace-packages=true deploy --prod deployed

FROM node:22-slim
WORKDIR /app
COPY --from=build /source/deployed .
ENV NODE_ENV=production
ENV BIND_ADDRESS=0.0.0.0
USER node
EXPOSE 3000
# With no shell or npm in between, SIGTERM reaches the server, which then drains.
CMD ["node", "dist/main.js"]
