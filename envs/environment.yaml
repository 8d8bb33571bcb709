# conda env create -f envs/environment.yaml && conda activate swarmselect && pip install --no-deps -e .
name: swarmselect
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
