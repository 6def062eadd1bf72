FROM gcr.io/oss-fuzz-base/base-builder-go
COPY . $SRC/ledger
WORKDIR $SRC/ledger
COPY .clusterfuzzlite/build.sh $SRC/
