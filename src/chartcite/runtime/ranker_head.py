"""The network that turns a reader's token states into sentence and case logits."""

import torch
from torch import nn
from torch.nn.functional import gelu, normalize

_MATCH_HEADS = 6
_HIDDEN = 128
_SHARPNESS = 8.0  # cosines differ by tenths, and the layers after them expect units


class RankerHead(nn.Module):
    """Matches the query's tokens to each sentence's, then reads the sentences in order with a BiGRU."""

    def __init__(self, width: int, features: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.15)
        self.word_weights = nn.Linear(width, _MATCH_HEADS)
        self.sentence = nn.Linear(width, 48)
        self.product = nn.Linear(width, 48)
        self.query = nn.Linear(2 * width, 24)
        self.mix = nn.Linear(48 + 48 + 24 + 4 * _MATCH_HEADS + 4 + features, _HIDDEN)
        self.context = nn.GRU(_HIDDEN, _HIDDEN // 2, bidirectional=True)
        self.first_guess = nn.Linear(_HIDDEN, 1)
        self.verdict = nn.Sequential(nn.Linear(2 * _HIDDEN + 3, 64), nn.GELU(), nn.Linear(64, 2))
        self.answerable = nn.Sequential(nn.Linear(_HIDDEN + 24 + _MATCH_HEADS + 2, 32), nn.GELU(), nn.Linear(32, 1))

    def forward(
        self,
        tokens: torch.Tensor,
        members: torch.Tensor,
        lengths: torch.Tensor,
        query: torch.Tensor,
        features: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Logits of "essential" and "at least supplementary" for each sentence, and one of "the note answers this".

        A row of `members` indexes one sentence's `lengths` tokens in `tokens`, and repeats the last as padding.
        """
        count = features.shape[0]
        real = (torch.arange(members.shape[1], device=members.device) < lengths[:, None]) / lengths[:, None]
        sentences = (tokens[members] * real[:, :, None]).sum(1)
        asked = query.mean(0, keepdim=True)
        units = normalize(sentences, dim=1)
        cosine = _SHARPNESS * units @ normalize(asked, dim=1).T

        similarity = (_SHARPNESS * normalize(tokens, dim=1) @ normalize(query, dim=1).T)[members]
        best = similarity.amax(1)
        weights = self.word_weights(query).softmax(0)
        views = [best - 3, best - best.mean(0), best - best.amax(0), 4 * best.softmax(0)]
        matches = [view @ weights for view in views]
        matches += [
            cosine - 2,
            cosine - cosine.mean(0),
            cosine - cosine.amax(0),
            (similarity.amax(2) * real).sum(1, True) - 3,
        ]

        intent = self.query(self.dropout(torch.cat([asked, query[:1]], 1)))
        own = [self.sentence(self.dropout(sentences)), self.product(self.dropout(4 * sentences * asked))]
        alone = gelu(self.mix(torch.cat([*own, intent.expand(count, -1), *matches, features], 1)))
        in_context = alone + self.context(self.dropout(alone)[:, None])[0][:, 0]

        # Sentences on the same topic as the best ones are evidence too, even if they share no word with the query.
        guess = self.first_guess(in_context) + cosine / 2
        focus = guess.softmax(0).T
        kinship = _SHARPNESS * units @ (focus @ units).T
        together = [in_context, (focus @ in_context).expand(count, -1), kinship - 3, kinship - kinship.mean(0)]
        logits = guess - 2.5 + self.verdict(torch.cat([*together, guess - guess.amax(0)], 1))

        peaks = [best.amax(0, True) @ weights - 4, logits[:, :1].amax(0, True), cosine.amax(0, True) - 3]
        return logits, self.answerable(torch.cat([focus @ in_context, intent, *peaks], 1))[0]
