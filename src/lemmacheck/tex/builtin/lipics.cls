\@ifoption{numberwithinsect}{\newtheorem{theorem}{Theorem}[section]}{\newtheorem{theorem}{Theorem}}
\newtheorem{lemma}[theorem]{Lemma}\newtheorem{corollary}[theorem]{Corollary}
\newtheorem{proposition}[theorem]{Proposition}\newtheorem{definition}[theorem]{Definition}
\newtheorem{conjecture}[theorem]{Conjecture}\newtheorem{observation}[theorem]{Observation}
\newtheorem{example}[theorem]{Example}\newtheorem{remark}[theorem]{Remark}\newtheorem{claim}[theorem]{Claim}
\newenvironment{claimproof}{\begin{proof}}{\end{proof}}
