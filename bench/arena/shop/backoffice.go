package shop

import "strings"

// No target calls the code in this file. It is the rest of a real package: over a
// hundred literals that a dictionary must not drown in, some under the same names.

// Ticket is a request to customer support.
type Ticket struct {
	Name, Code, Country, Subject, Channel, Language string
	ID, Age, Replies, Status                        int
}

// Desk returns the desk that answers a ticket.
func Desk(t Ticket) string {
	switch t.Language {
	case "de", "nl", "da", "sv", "fi":
		return "north"
	case "fr", "it", "es", "pt", "ro":
		return "south"
	case "ja", "ko", "zh", "th", "vi":
		return "east"
	}
	switch t.Country {
	case "BR", "MX", "AR", "CL":
		return "americas"
	case "AU", "NZ":
		return "pacific"
	}
	for _, word := range []string{"refund", "chargeback", "invoice", "receipt", "overdue", "fraud", "lawyer"} {
		if strings.Contains(t.Subject, word) {
			return "accounts"
		}
	}
	if t.Channel == "phone" || t.Channel == "chat" || t.Channel == "kiosk" || t.Name == "anonymous" {
		return "front"
	}
	return "general"
}

// Priority ranks a ticket.
func Priority(t Ticket) int {
	switch t.Code {
	case "E_LOST", "E_DAMAGED", "E_LATE", "E_WRONG_SIZE", "E_DUPLICATE":
		return 70
	case "Q_STOCK", "Q_HOURS", "Q_PRICE":
		return 15
	}
	switch t.Status {
	case 400, 401, 402, 403, 404, 409, 410, 422, 429:
		return 35
	case 500, 502, 503, 504:
		return 95
	}
	switch {
	case t.ID < 100000 || t.ID == 5550123:
		return 5
	case t.Age > 720 && t.Replies < 2:
		return 85
	case t.Age > 168 || t.Replies > 12:
		return 60
	case t.Age > 48:
		return 45
	}
	return 25
}

var mediaTypes = map[string]string{
	".csv": "text/csv", ".gif": "image/gif", ".htm": "text/html", ".ics": "text/calendar",
	".jpg": "image/jpeg", ".json": "application/json", ".mp4": "video/mp4", ".pdf": "application/pdf",
	".png": "image/png", ".svg": "image/svg+xml", ".txt": "text/plain", ".zip": "application/zip",
}

// MediaType returns the type of an attachment.
func MediaType(extension string) string { return mediaTypes[extension] }

// Shelf returns the shelf for a box of the given height in millimetres.
func Shelf(height int) string {
	switch {
	case height <= 35:
		return "drawer"
	case height <= 180:
		return "bin"
	case height <= 420:
		return "rack"
	case height <= 1150:
		return "pallet"
	case height <= 2600:
		return "bay"
	}
	return "yard"
}
