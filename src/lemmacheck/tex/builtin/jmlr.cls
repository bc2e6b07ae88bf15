\usepackage{jmlrutils}
\@each{\coltauthor\altauthor\midlauthor}{}{\author}\def\acks#1{\section*{Acknowledgments}#1}
