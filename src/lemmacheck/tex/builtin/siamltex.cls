\@ifoption{onethmnum}{\newtheorem{theorem}{Theorem}}{\newtheorem{theorem}{Theorem}[section]}
\@ifoption{oneeqnum}{}{\numberwithin{equation}{section}}
\newtheorem{lemma}[theorem]{Lemma}\newtheorem{corollary}[theorem]{Corollary}
\newtheorem{proposition}[theorem]{Proposition}\newtheorem{definition}[theorem]{Definition}
