package main

import (
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/compono-go/compono/compose"
)

func kubernetesRules() []compose.Rule {
	return []compose.Rule{
		compose.Constructor(resource.NewMilliQuantity, "milli", "format"),
		compose.Type(compose.OneOf(resource.DecimalSI, resource.BinarySI, resource.DecimalExponent)),
		compose.Type(compose.OneOf(intstr.Int, intstr.String)),
		compose.At[metav1.FieldsV1]("Raw", compose.Map(compose.Of[json.RawMessage](), func(m json.RawMessage) []byte { return m })),
	}
}

// invertibleKubernetesRules list values in place of the Constructor and the Map,
// which Capture cannot invert.
func invertibleKubernetesRules() []compose.Rule {
	return []compose.Rule{
		compose.Type(compose.OneOf(resource.MustParse("0"), resource.MustParse("250m"), resource.MustParse("2Gi"), resource.MustParse("1e6"))),
		compose.Type(compose.OneOf(intstr.Int, intstr.String)),
		compose.At[metav1.FieldsV1]("Raw", compose.OneOf([]byte(`{}`), []byte(`{"f:spec":{}}`))),
	}
}

type object[T any] interface {
	*T
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

// validObject writes v as JSON and as protobuf, and reads each back. It compares
// nothing, as both lose detail by design, such as the parts of a second.
func validObject[T any, P object[T]](v T) ([]byte, error) {
	text, jsonErr := json.Marshal(&v)
	wire, wireErr := P(&v).Marshal()
	return text, errors.Join(jsonErr, wireErr, json.Unmarshal(text, new(T)), P(new(T)).Unmarshal(wire))
}
