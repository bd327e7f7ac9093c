--- !Analysis
Pass:            loop-vectorize
Name:            NoConditionLoadForEarlyExitLoop
DebugLoc:        { File: blend-checked.c, Line: 3, Column: 3 }
Function:        blend
Args:
  - String:          'loop not vectorized: '
  - String:          Early exit loop with store but no supported condition load
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: blend-checked.c, Line: 3, Column: 3 }
Function:        blend
Args:
  - String:          loop not vectorized
...
