/* Nothing goes first: functions lie in the order of their sources. */
