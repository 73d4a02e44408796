#!/bin/sh
# conda.sh FILE FOLDER: makes FOLDER the conda environment that FILE describes, unless it is already.
set -eu

file=$1
made_from=$2/made-from.yml
cmp -s "$file" "$made_from" && exit

for client in "${MAMBA_EXE:-micromamba}" mamba "${CONDA_EXE:-conda}" ""; do
  command -v "$client" >/dev/null && break
done
if [ -z "$client" ]; then
  echo "This needs a conda client: micromamba, mamba or conda. micromamba is one file and needs" >&2
  echo "no root: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
  exit 1
fi

echo "Installing $file into $2 with $client"
mkdir -p "$(dirname "$2")"
folder=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
[ ! -d "$folder/conda-meta" ] || rm -rf "$folder"
"$client" env create --yes --quiet --prefix "$folder" --file "$file"
cp "$file" "$made_from"
