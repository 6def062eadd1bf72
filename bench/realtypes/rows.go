package main

import (
	"archive/tar"
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/protox"
)

// rows are the types, each with its rules and with what makes a value valid.
func rows() []row {
	messages := []compose.Rule{protox.Messages()}
	return []row{
		subject[corev1.Pod]{name: "Pod", rules: kubernetesRules(), invertible: invertibleKubernetesRules(), valid: validObject[corev1.Pod]},
		subject[appsv1.Deployment]{name: "Deployment", rules: kubernetesRules(), invertible: invertibleKubernetesRules(), valid: validObject[appsv1.Deployment]},
		subject[*structpb.Value]{name: "structpb.Value", rules: messages, valid: validMessage[*structpb.Value]},
		subject[*descriptorpb.FileDescriptorProto]{name: "FileDescriptorProto", rules: messages, valid: validMessage[*descriptorpb.FileDescriptorProto]},
		subject[url.URL]{name: "url.URL", valid: validURL},
		subject[Record]{name: "time, prefix, big.Int, UUID, NullString", valid: validRecord},
		subject[decimal.Decimal]{name: "decimal.Decimal", rules: decimalRules(), constructed: true, valid: validDecimal},
		subject[tar.Header]{name: "tar.Header", rules: tarRules(), valid: validHeader},
		subject[Expr]{name: "expression tree", rules: exprRules(), valid: validExpr},
	}
}

var errChanged = errors.New("it came back changed")

func unchanged(same bool) error {
	if !same {
		return errChanged
	}
	return nil
}

func validMessage[M proto.Message](m M) ([]byte, error) {
	wire, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	again := m.ProtoReflect().New().Interface()
	return wire, errors.Join(err, proto.Unmarshal(wire, again), unchanged(proto.Equal(m, again)))
}

func validURL(u url.URL) ([]byte, error) {
	again, err := url.Parse(u.String())
	if err != nil {
		return nil, err
	}
	return []byte(u.String()), unchanged(again.String() == u.String())
}

// Record has the standard types that other libraries leave zero or invalid.
type Record struct {
	At      time.Time
	Network netip.Prefix
	Amount  *big.Int
	ID      uuid.UUID
	Note    sql.NullString
}

func validRecord(r Record) ([]byte, error) {
	var again Record
	text, err := json.Marshal(r)
	if err := errors.Join(err, json.Unmarshal(text, &again)); err != nil {
		return nil, err
	}
	return text, unchanged(r.Network.IsValid() && r.At.Equal(again.At) && r.Network == again.Network &&
		r.Amount.String() == again.Amount.String() && r.ID == again.ID && r.Note == again.Note)
}

// An int32 exponent would make texts of gigabytes.
func decimalRules() []compose.Rule {
	return []compose.Rule{
		compose.Constructor(func(value int64, exp int8) decimal.Decimal { return decimal.New(value, int32(exp)) }, "value", "exp"),
	}
}

func validDecimal(d decimal.Decimal) ([]byte, error) {
	var again decimal.Decimal
	text, err := d.MarshalText()
	return text, errors.Join(err, again.UnmarshalText(text), unchanged(d.Equal(again)))
}

func tarRules() []compose.Rule {
	named := func(names ...string) func(reflect.StructField) bool {
		return func(f reflect.StructField) bool { return slices.Contains(names, f.Name) }
	}
	return []compose.Rule{
		compose.When(named("Name", "Linkname", "Uname", "Gname"), compose.Matching(`[^\x00]{0,40}[^\x00/]`)),
		compose.At[tar.Header]("Typeflag", compose.OneOf[byte](tar.TypeReg, tar.TypeLink, tar.TypeSymlink, tar.TypeChar, tar.TypeBlock, tar.TypeDir, tar.TypeFifo)),
		compose.When(named("Size", "Mode", "Uid", "Gid", "Devmajor", "Devminor"), compose.Range(0, 1<<21-1)),
		compose.At[tar.Header]("Format", compose.OneOf(tar.FormatUnknown, tar.FormatPAX)),
		compose.At[tar.Header]("PAXRecords.Key[*]", compose.Matching(`[A-Z]{2,6}\.[a-z]{1,8}`)),
		compose.Skip[tar.Header]("Xattrs"), // deprecated
	}
}

func validHeader(h tar.Header) ([]byte, error) {
	var archive bytes.Buffer
	if err := tar.NewWriter(&archive).WriteHeader(&h); err != nil {
		return nil, err
	}
	return archive.Bytes(), nil
}
