version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    staticcheck:
      # Errors carry Flink's messages word for word, capitals and full stops included.
      checks: [all, -ST1005, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
    paths: [site/node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [site/node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
