// Package v1 shares its name with another, as the packages of Kubernetes do.
package v1

type ObjectMeta struct{ Name string }
