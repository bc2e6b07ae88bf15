\LoadClass{siamltex}
\@each{\newsiamthm\newsiamremark}{mm}{\newtheorem{#1}[theorem]{#2}}
