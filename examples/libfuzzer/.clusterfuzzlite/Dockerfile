FROM gcr.io/oss-fuzz-base/base-builder-go
# Only committed files get here. While go.mod replaces Compono with a local clone, commit vendor/.
COPY . $SRC/ledger
WORKDIR $SRC/ledger
COPY .clusterfuzzlite/build.sh $SRC/
