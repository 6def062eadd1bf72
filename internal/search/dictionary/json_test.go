package dictionary

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestJSONKeepsEveryWord(t *testing.T) {
	sent := Read(writeModule(t))
	data, err := json.Marshal(sent)
	require.NoError(t, err)
	var got *Dictionary
	require.NoError(t, json.Unmarshal(data, &got))
	require.Equal(t, `"a b\n\xff"`, spell(got, "g", Whole))
	require.Equal(t, "1 2", spell(got, "f", Number))
	require.Equal(t, sent, got)
}
