// Package service quotes prices for subscriptions over HTTP. It has a planted bug,
// which only a valid request can reach. In this folder, two commands find it:
//
//	go tool compono new . Quote
//	go test -run FuzzQuote
package service

import (
	"encoding/json"
	"net/http"

	"github.com/go-playground/validator/v10"
)

// Plan is what a customer subscribes to.
type Plan int

// The plans.
const (
	NoPlan Plan = iota
	Starter
	Team
	Enterprise
)

// Period is how often a customer pays.
type Period int

// The periods.
const (
	Monthly Period = iota
	Yearly
)

// Request asks for a quote.
type Request struct {
	Email    string   `json:"email" validate:"required,email"`
	Company  string   `json:"company" validate:"required,min=2,max=60"`
	Country  string   `json:"country" validate:"required,iso3166_1_alpha2"`
	Plan     Plan     `json:"plan" validate:"required,max=3"`
	Period   Period   `json:"period" validate:"oneof=0 1"`
	Seats    int      `json:"seats" validate:"min=1,max=500"`
	Admins   int      `json:"admins" validate:"min=1,ltefield=Seats"`
	Coupon   string   `json:"coupon" validate:"omitempty,alphanum,uppercase,len=6"`
	AddOns   []string `json:"addOns" validate:"unique,dive,oneof=audit backup sso"`
	Callback string   `json:"callback" validate:"omitempty,https_url"`
}

var validate = validator.New(validator.WithRequiredStructEnabled())

// Routes returns the service.
func Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /quotes", Quote)
	return mux
}

// Quote answers a Request with its price in cents.
func Quote(w http.ResponseWriter, r *http.Request) {
	var req Request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if err := validate.Struct(req); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]int{"cents": price(req)}) // it fails only if the client has gone
}

var seatPrices = map[Plan]int{Starter: 500, Team: 1200, Enterprise: 2500}

// couponPercents has a coupon's discount for each 50 seats.
// The bug: Team's list stops at 99 seats, which was once its limit.
var couponPercents = map[Plan][]int{
	Starter:    {5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5},
	Team:       {5, 10},
	Enterprise: {5, 10, 10, 15, 15, 15, 20, 20, 20, 20, 25},
}

func price(req Request) int {
	cents := req.Seats * (seatPrices[req.Plan] + 100*len(req.AddOns))
	if req.Period == Yearly {
		cents *= 10
	}
	if req.Coupon != "" {
		cents -= cents * couponPercents[req.Plan][req.Seats/50] / 100
	}
	return cents
}
