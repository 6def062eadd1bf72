package validatex_test

import (
	"fmt"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/validatex"
)

type SignUp struct {
	Email    string `validate:"required,email"`
	Age      int    `validate:"min=18,max=120"`
	Password string `validate:"min=8,containsany=!?"`
	Confirm  string `validate:"eqfield=Password"`
}

func ExampleTags() {
	signUps := compose.Of[SignUp](validatex.Tags("validate"))

	fmt.Println(signUps.With(compose.Filled()).Create(1))
	fmt.Println(signUps.Replay("v1:1{*}")) // the simplest
	// Output:
	// {ydgcukts@example.com 78 YNk2piO? YNk2piO?} <nil>
	// {a@a.a 18 aaaaaaa! aaaaaaa!} <nil>
}
