# docker build --file envs/Dockerfile --tag swarmselect .
FROM python:3.11-slim-bookworm AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /dist /source

FROM python:3.11-slim-bookworm
COPY envs/requirements.txt /tmp/requirements.txt
RUN --mount=from=wheel,source=/dist,target=/dist \
    pip install --no-cache-dir --constraint /tmp/requirements.txt "$(echo /dist/*.whl)[workflow,suites]"

# The image may be run as any user, so the caches go to the mounted folder, and that user needs a name.
ENV HOME=/work USER=swarmselect
WORKDIR /work
ENTRYPOINT ["swarmselect"]
