\@ifoption{compsoc}{}{\def\thesection{\Roman{section}}\def\thesubsection{\thesection-\Alph{subsection}}}
\newif\ifCLASSOPTIONcompsoc\newif\ifCLASSOPTIONcaptionsoff\newif\ifCLASSOPTIONpeerreview\newif\ifCLASSINFOpdf
\def\@theoremsection{\@ifundefined{name@section}{\arabic{section}}{\Alph{section}}}
