package dictionary

import (
	"bytes"
	"encoding/gob"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGobKeepsEveryWord(t *testing.T) {
	sent := Read(writeModule(t))
	var data bytes.Buffer
	require.NoError(t, gob.NewEncoder(&data).Encode(sent))
	var got *Dictionary
	require.NoError(t, gob.NewDecoder(&data).Decode(&got))
	require.Equal(t, `"a b\n\xff"`, spell(got, "g", Whole))
	require.Equal(t, "1 2", spell(got, "f", Number))
	require.Equal(t, sent, got)
}
