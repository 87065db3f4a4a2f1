version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    errcheck:
      # These change a failure in place, and return it only so that calls can be chained.
      exclude-functions:
        - (*tableplay/core/diag.Failure).At
        - (*tableplay/core/diag.Failure).During
        - (*tableplay/core/diag.Failure).Explain
        - (*tableplay/core/diag.Failure).CausedBy
        - (*tableplay/core/diag.Failure).Wrap
        - (*tableplay/core/diag.Failure).See
        - (*tableplay/core/diag.Failure).WithFix
        - (*tableplay/core/sqlplan.planner).fix
        - (*tableplay/core/sqlplan.planner).replace
        - (*tableplay/core/sqlplan.planner).suggest
        - (*tableplay/core/sqlplan.planner).surround
    misspell:
      ignore-rules: [ect] # Java's short name for the zone of Paris
    staticcheck:
      # Errors carry Flink's messages word for word, capitals and full stops included.
      checks: [all, -ST1005, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # V1_11 reads better than V111.
      - {path: core/release/, text: ST1003}

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
