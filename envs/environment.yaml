# conda env create --file envs/environment.yaml && conda activate swarmselect && pip install --no-deps --editable .
name: swarmselect
channels: [conda-forge]  # conda 26.7 would look for a channel named nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
