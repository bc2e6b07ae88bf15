\def\newdefinition{\newtheorem}\def\newproof#1#2{\newenvironment{#1}{\begin{proof}}{\end{proof}}}
\@ignore{om}{\ead\cortext\fntext\tnotetext\address}\@ignore{m}{\corref\fnref\tnoteref\journal}
