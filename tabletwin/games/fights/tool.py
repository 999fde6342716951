from chronicles.live.tools import Tool

TOOL = Tool()
