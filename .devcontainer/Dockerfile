# The small tools that ./warplab uses. NVIDIA's compiler is fetched later, into the user's cache.
FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates ccache check cmake \
    cmark-gfm g++ git gnuplot-nox jq less make pkg-config python3-pip sudo unzip zip
RUN useradd --create-home --shell /bin/bash learner && echo 'learner ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/learner
