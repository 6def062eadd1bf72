package fuzzinput

import (
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// generateText chooses a string or bytes.
func (d *Decoder) generateText(dom *choice.Domain) choice.Value {
	if !d.place.SimplestOnly {
		if v, ok := d.unusualText(dom); ok {
			if v, ok = fitText(v.Text, dom); ok {
				return v
			}
		}
	}
	if dom.Options != nil || dom.Language != nil || dom.Sampler != nil || dom.Nilable {
		return dom.Sample(&d.place)
	}
	d.scratch = dom.AppendText(d.scratch[:0], &d.place) // spares Sample's buffer
	return choice.Value{Kind: dom.Kind, Text: string(d.scratch)}
}

func fitText(text string, dom *choice.Domain) (choice.Value, bool) {
	return dom.Nearest(choice.Value{Kind: dom.Kind, Text: text})
}

// unusualText may choose text in place of the default distribution.
func (d *Decoder) unusualText(dom *choice.Domain) (choice.Value, bool) {
	pieces := d.names.words(dictionary.Piece)
	wantsWord := d.chance(d.profile.words)
	if d.profile == rawProfile {
		// Text that a parser reads must be the input. Other text gets a word, since a
		// check of it may stand between the input and the parser.
		wantsWord = len(pieces) == 0 && len(d.names.words(dictionary.Whole)) > 0
	}
	if wantsWord {
		if v, ok := d.textFromWords(dom, pieces); ok {
			return v, true
		}
	}
	if d.chance(d.profile.copies) {
		if v, ok := d.earlier(dom.Kind); ok {
			return v, true
		}
	}
	// Bytes, and text whose parts the source looks at, may go to a parser.
	rate := d.profile.literals
	if dom.Kind == choice.Bytes && dom.Min < dom.Max || len(pieces) > 0 {
		rate = max(rate, parserLiteral)
	}
	if dom.Options != nil || !d.chance(rate) {
		return choice.Value{}, false
	}
	d.scratch = d.appendLiteral(d.scratch[:0], d.literal(), dom.Kind, pieces)
	return choice.TextValue(string(d.scratch)), true
}

// textFromWords gives a peer, text of a wanted length, a whole word, or text with a piece in it.
func (d *Decoder) textFromWords(dom *choice.Domain, pieces []choice.Value) (choice.Value, bool) {
	if len(d.names.words(dictionary.Peer)) > 0 && d.chance(peerText) {
		if v, ok := d.peer(dom.Kind); ok {
			return v, true
		}
	}
	if len(d.names.words(dictionary.Length)) > 0 && d.chance(sizedText) {
		return d.textOfLength(dom, pieces)
	}
	wholes := d.names.words(dictionary.Whole)
	if len(pieces) == 0 && d.chance(ownWhole) || d.rng.Below(len(wholes)+len(pieces)) < len(wholes) {
		return d.word(dictionary.Whole)
	}
	piece, ok := d.word(dictionary.Piece)
	if !ok || d.chance(barePiece) {
		return piece, ok
	}
	text := d.scratch[:0]
	switch roll := d.roll(); {
	case dom.Language != nil:
		text = overlay(append(text, dom.Sample(&d.place).Text...), piece.Text, roll < pieceFirst)
	case roll < pieceFirst:
		text = d.appendFiller(append(text, piece.Text...), dom, pieces)
	case roll < pieceFirst+pieceLast:
		text = append(d.appendFiller(text, dom, pieces), piece.Text...)
	default:
		other, _ := d.word(dictionary.Piece)
		text = append(d.appendFiller(append(text, piece.Text...), dom, pieces), other.Text...)
	}
	d.scratch = text
	return choice.TextValue(string(text)), true
}

// overlay writes a piece over the start or the end of text.
func overlay(text []byte, piece string, atStart bool) []byte {
	if atStart {
		copy(text, piece)
	} else {
		copy(text[max(0, len(text)-len(piece)):], piece)
	}
	return text
}

// appendFiller appends what goes beside a piece, which is mostly a literal.
func (d *Decoder) appendFiller(text []byte, dom *choice.Domain, pieces []choice.Value) []byte {
	if d.chance(literalFiller) {
		return d.appendLiteral(text, d.literal(), dom.Kind, pieces)
	}
	return append(text, dom.Sample(&d.place).Text...)
}

// textOfLength gives text of about a length that the source asks for.
func (d *Decoder) textOfLength(dom *choice.Domain, pieces []choice.Value) (choice.Value, bool) {
	word, _ := d.word(dictionary.Length)
	size := word.Int() + int64(d.rng.Below(3)) - 1
	if size < 0 || size > int64(d.text) {
		return choice.Value{}, false
	}
	text := d.scratch[:0]
	if piece, ok := d.pick(pieces); ok && d.chance(pieceInSized) {
		text = append(text, piece.Text...)
	}
	for text = d.appendFiller(text, dom, pieces); len(text) < int(size); {
		text = append(text, 'a')
	}
	d.scratch = text
	return choice.TextValue(string(text[:size])), true
}

// literal picks one of the input's literals, mostly the first.
func (d *Decoder) literal() []byte {
	i := 0
	for i+1 < len(d.in.literals) && d.chance(laterLiteral) {
		i++
	}
	return d.in.literals[i]
}

// In a literal or a pin, a byte stands for itself, with these exceptions.
const (
	// escape and a byte stand for that byte with its top bit flipped.
	escape = 0xf5
	// Outside a UTF-8 sequence, the bytes from lastCode down stand for the leaf's
	// pieces. Text has no other use for them; bytes give up a few for each piece.
	lastCode      = 0xbf
	maxCodes      = 64
	codesPerPiece = 6
)

// appendLiteral appends what the bytes of a literal stand for. Text stays valid
// UTF-8, as a stray byte becomes the character of its number.
func (d *Decoder) appendLiteral(text, literal []byte, kind choice.Kind, pieces []choice.Value) []byte {
	codes := min(codesPerPiece*len(pieces), maxCodes)
	if kind == choice.Text && codes > 0 {
		codes = maxCodes
	}
	for limit := len(text) + d.text; len(literal) > 0 && len(text) < limit; {
		b := literal[0]
		_, size := utf8.DecodeRune(literal)
		switch {
		case size > 1 || b < utf8.RuneSelf:
			text = append(text, literal[:size]...)
		case b <= lastCode && int(lastCode-b) < codes:
			text = append(text, pieces[(uint64(lastCode-b)+d.in.seed>>8)%uint64(len(pieces))].Text...)
		case kind == choice.Text:
			text = utf8.AppendRune(text, rune(b))
		case b == escape && len(literal) > 1:
			text, size = append(text, literal[1]^0x80), 2
		default:
			text = append(text, b)
		}
		literal = literal[size:]
	}
	return text
}

// appendEscaped is the inverse of appendLiteral.
func appendEscaped(literal []byte, text string, kind choice.Kind) []byte {
	for _, b := range []byte(text) {
		if b >= utf8.RuneSelf && kind != choice.Text {
			literal = append(literal, escape, b^0x80)
		} else {
			literal = append(literal, b)
		}
	}
	return literal
}
