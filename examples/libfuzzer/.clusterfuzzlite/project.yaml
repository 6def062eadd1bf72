language: go
