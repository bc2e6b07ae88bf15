\newtheorem{theorem}{Theorem}[section]\newtheorem{conjecture}[theorem]{Conjecture}
\newtheorem{proposition}[theorem]{Proposition}\newtheorem{lemma}[theorem]{Lemma}
\newtheorem{corollary}[theorem]{Corollary}\newtheorem{example}[theorem]{Example}
\newtheorem{definition}[theorem]{Definition}
