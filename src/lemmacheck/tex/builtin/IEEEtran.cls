\@ifoption{compsoc}{}{\def\thesection{\Roman{section}}\def\thesubsection{\thesection-\Alph{subsection}}}
\newif\ifCLASSOPTIONcompsoc\newif\ifCLASSOPTIONcaptionsoff\newif\ifCLASSOPTIONpeerreview\newif\ifCLASSINFOpdf
