package protox_test

import (
	"fmt"
	"log"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/protox"
)

func ExampleMessages() {
	values := compose.Of[*structpb.Value](protox.Messages())

	all, err := values.CreateMany(8492173, 100)
	if err != nil {
		log.Fatal(err)
	}
	valid := 0
	for _, v := range all {
		if _, err := protojson.Marshal(v); err == nil {
			valid++
		}
	}
	fmt.Println(valid, "valid")

	recipe, err := values.Capture(structpb.NewNumberValue(1.5))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recipe)
	// Output:
	// 100 valid
	// v1:0{*,Kind=@number_value,Kind.NumberValue=1.5}
}
