"""One reader for each document format. Each gives marked text, which `marks.finished` makes plain."""
