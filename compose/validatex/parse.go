package validatex

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A chain is the part of a tag that is about one value.
type chain struct {
	// steps are what commas separate. A step holds if any of its terms does.
	steps [][]term
	// elems is what follows dive, and keys is what stands between keys and endkeys.
	// They are nil if the tag has no such word.
	keys, elems *chain
}

// A term is one word of a tag, such as min=3.
type term struct{ name, param string }

func (t term) String() string { return strings.TrimSuffix(t.name+"="+t.param, "=") }

var aliases = map[string]string{
	"iscolor":         "hexcolor|rgb|rgba|hsl|hsla",
	"country_code":    "iso3166_1_alpha2|iso3166_1_alpha3|iso3166_1_alpha_numeric",
	"eu_country_code": "iso3166_1_alpha2_eu|iso3166_1_alpha3_eu|iso3166_1_alpha_numeric_eu",
}

// unescape restores the two characters that a parameter cannot hold as they are.
var unescape = strings.NewReplacer("0x2C", ",", "0x7C", "|")

// parse splits a tag that is not empty. It does not know what the terms mean.
func parse(tag string) (*chain, error) { return parseWords(strings.Split(tag, ",")) }

func parseWords(words []string) (*chain, error) {
	c := &chain{}
	for i, word := range words {
		switch word {
		case "dive":
			return c, c.parseDive(words[i+1:])
		case "keys":
			return nil, errors.New(`"keys" must come right after "dive"`)
		case "endkeys":
			return nil, errors.New(`"endkeys" has no "keys" before it`)
		}
		step, err := parseStep(word)
		if err != nil {
			return nil, err
		}
		c.steps = append(c.steps, step)
	}
	return c, nil
}

func (c *chain) parseDive(words []string) (err error) {
	if len(words) > 0 && words[0] == "keys" {
		end := slices.Index(words, "endkeys")
		if end < 0 { // the validator lets the keys run to the end
			end = len(words)
		}
		if c.keys, err = parseWords(words[1:end]); err != nil {
			return err
		}
		words = words[min(end+1, len(words)):]
	}
	c.elems, err = parseWords(words)
	return err
}

func parseStep(word string) (step []term, err error) {
	for text := range strings.SplitSeq(word, "|") {
		name, param, _ := strings.Cut(text, "=")
		if name == "" {
			return nil, fmt.Errorf("a name is missing in %q", word)
		}
		if alias, ok := aliases[name]; ok {
			for name := range strings.SplitSeq(alias, "|") {
				step = append(step, term{name: name})
			}
		} else {
			step = append(step, term{name, unescape.Replace(param)})
		}
	}
	return step, nil
}

var listItem = regexp.MustCompile(`'[^']*'|\S+`)

// list splits the parameter at its spaces, but not within single quotes.
func (t term) list() []string {
	items := listItem.FindAllString(t.param, -1)
	for i, item := range items {
		items[i] = strings.ReplaceAll(item, "'", "")
	}
	return items
}
