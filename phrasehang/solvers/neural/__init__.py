"""`neural`: `expert`, with a pretrained language model to settle its doubts. See docs/neural.md.

    strategy   when to ask the language model
    stakes     how likely the game is to be lost without it
    shortlist  which phrases to ask about
    revision   the questions, and how their answers change the belief
    prompts    how a board and its phrases are written out for it
    scoring    the chances of many texts at once
    loading    the model, from a folder or from Hugging Face's hub

Only the last two import torch.
"""
