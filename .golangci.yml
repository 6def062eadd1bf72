version: "2"

run:
  build-tags: [findbug, arena]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Output has nowhere else to go, and a scratch folder is removed as a courtesy.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - os.RemoveAll
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Tests declare fields that only reflection reads, and export types to be filled.
      - path: _test\.go
        linters: [unused]
        text: "^field "

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
