// Package v1 shares its name with another, as the packages of Kubernetes do.
package v1

import metav1 "github.com/compono-go/compono/internal/output/gosyntax/testdata/meta/v1"

type Pod struct{ metav1.ObjectMeta }
