version: "2"
run:
  build-tags: [official, browser, python]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
