version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    errcheck:
      # These change a failure in place, and return it only so that calls can be chained.
      exclude-functions:
        - (*tableplay/core/internal/diag.Failure).At
        - (*tableplay/core/internal/diag.Failure).During
        - (*tableplay/core/internal/diag.Failure).Explain
        - (*tableplay/core/internal/diag.Failure).CausedBy
        - (*tableplay/core/internal/diag.Failure).Wrap
        - (*tableplay/core/internal/diag.Failure).See
        - (*tableplay/core/internal/diag.Failure).Propose
        - (*tableplay/core/internal/diag.Failure).ProposeRelease
        - (*tableplay/core/internal/diag.Failure).WithFix
        - (*tableplay/core/internal/bind/streambind.fieldList).proposeEntry
        - (*tableplay/core/internal/bind/sqlbind.binder).propose
        - (*tableplay/core/internal/bind/sqlbind.binder).write
        - (*tableplay/core/internal/bind/sqlbind.binder).offerCast
        - (*tableplay/core/internal/bind/sqlbind.binder).replace
        - (*tableplay/core/internal/bind/sqlbind.binder).suggest
        - (*tableplay/core/internal/bind/sqlbind.binder).surround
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
